// The backend that reaches tables on a server. The pocket edition, which has no server, is built
// with another implementation of `Backend` in place of this file.
import { connect } from "./connection.js";
import {
	formatCode,
	hasBeenOwner,
	keepsToken,
	noteOwner,
	noteTable,
	recentTables,
	token,
} from "./device.js";
import { fetchFile, fetchJson } from "./http.js";
import { say } from "./words.js";

function here() {
	const [, code, view] = location.pathname.split("/");
	return { code, isTv: view === "tv" };
}

/** This device's token, for becoming a host. A device that forgot it would lose the table. */
function lastingToken() {
	if (!keepsToken()) throw new Error(say("page.no_storage"));
	return token();
}

/** @param {string} url @param {Requests.Open | Requests.Owner} body */
const post = (url, body) => fetchJson(url, { method: "POST", body: JSON.stringify(body) });

/** @type {Backend} */
export const backend = {
	async open(hash) {
		/** @type {Replies.Opened} */
		const { code } = await post("/tables", { token: lastingToken() });
		backend.goTo(String(code), hash);
	},
	openSaved(body, name, anyway) {
		const url = `/tables/saved?${new URLSearchParams({ name, anyway: String(anyway) })}`;
		return fetchJson(url, { method: "POST", body, headers: { "LCR-Token": lastingToken() } });
	},
	goTo: (code, hash = "") => location.assign(`/${code}${hash}`),
	addressOf: (code) => `/${code}`,
	titleOf: formatCode,
	visits: async () => recentTables(),
	noteVisit: noteTable,
	forgetVisit: (code) => noteTable(code, null),
	owner: {
		async tables(key) {
			if (!key && !hasBeenOwner()) return [];
			/** @type {Replies.StoredTables} */
			const { tables } = await post("/owner/tables", { token: token(), key });
			noteOwner();
			return tables.map((table) => ({ ...table, code: String(table.code), at: 1000 * table.at }));
		},
		hostLink: (code) => post(`/owner/${code}`, { token: token() }),
	},
	here,
	connect: (onReply, onLost) => connect(here().code, here().isTv ? null : token(), onReply, onLost),
	read: (what, before) => fetchJson(`/${here().code}/${what}${before ? `?before=${before}` : ""}`),
	file: (file) => fetchFile(`/${here().code}/${file}`),
	offerFile: (link, file) => link.setAttribute("href", `/${here().code}/${file}`),
};
