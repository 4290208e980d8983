// The backend that reaches tables on a server. The pocket edition, which has no server, is built
// with another implementation of `Backend` in place of this file.
import { connect } from "./connection.js";
import { formatCode, keepsToken, noteTable, recentTables, token } from "./device.js";
import { fetchJson } from "./http.js";
import { say } from "./words.js";

function here() {
	const [, code, view] = location.pathname.split("/");
	return { code, isTv: view === "tv" };
}

/** @type {Backend} */
export const backend = {
	hasGuests: true,
	async open(hash) {
		if (!keepsToken()) throw new Error(say("page.no_storage"));
		const body = JSON.stringify(/** @satisfies {Requests.Open} */ ({ token: token() }));
		/** @type {Replies.Opened} */
		const { code } = await fetchJson("/tables", { method: "POST", body });
		location.href = `/${code}${hash}`;
	},
	addressOf: (code) => `/${code}`,
	titleOf: formatCode,
	visits: async () => recentTables(),
	noteVisit: noteTable,
	here,
	connect: (onReply, onLost) => connect(here().code, here().isTv ? null : token(), onReply, onLost),
	read: (what, before) => fetchJson(`/${here().code}/${what}${before ? `?before=${before}` : ""}`),
	offerFile: (link, file) => link.setAttribute("href", `/${here().code}/${file}`),
};
