// Stops a request from being sent twice while the user waits for its answer.

/**
 * Wrap `ask`, so that a request which is identical to an unanswered one is not sent again. It is
 * taken for an impatient second tap, and gets the first request's answer.
 * @template Answer
 * @param {(request: Requests.Request) => Promise<Answer>} ask
 */
export function withoutRepeats(ask) {
	/** @type {Map<string, Promise<Answer>>} */
	const unanswered = new Map();
	/** @param {Requests.Request} request */
	return (request) => {
		// Repeating "Add a bot" is deliberate: each press adds another bot.
		if (request.type === "addbot") return ask(request);
		const key = JSON.stringify(request);
		const answer = unanswered.get(key) ?? ask(request).finally(() => unanswered.delete(key));
		unanswered.set(key, answer);
		return answer;
	};
}
