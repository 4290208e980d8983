// Requests that are on their way.

/** While a request is unanswered, the same again is only an impatient tap, and shares its answer.
 * @template Answer @param {(request: Requests.Request) => Promise<Answer>} ask */
export function withoutRepeats(ask) {
	/** @type {Map<string, Promise<Answer>>} */
	const unanswered = new Map();
	/** @param {Requests.Request} request */
	return (request) => {
		if (request.type === "addbot") return ask(request); // each asks for one more
		const key = JSON.stringify(request);
		const answer = unanswered.get(key) ?? ask(request).finally(() => unanswered.delete(key));
		unanswered.set(key, answer);
		return answer;
	};
}
