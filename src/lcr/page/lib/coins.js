// The stakes that are offered as taps, in the money of the region that the browser is set to.
import { language, say } from "./words.js";

/**
 * Each entry has a currency's code, three small coins or bills, and the regions that use it.
 * Browsers can format any currency, but cannot say which one a region has.
 * @type {[string, number[], string][]}
 */
const CURRENCIES = [
	["USD", [0.1, 0.25, 1], "US PR EC SV PA"],
	["CAD", [0.1, 0.25, 1], "CA"],
	["AUD", [0.1, 0.2, 1], "AU"],
	["NZD", [0.1, 0.2, 1], "NZ"],
	["GBP", [0.1, 0.2, 1], "GB"],
	["EUR", [0.1, 0.2, 1], "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK"],
	["CHF", [0.1, 0.2, 1], "CH LI"],
	["BRL", [0.1, 0.25, 1], "BR"],
	["MXN", [1, 5, 10], "MX"],
	["INR", [1, 5, 10], "IN"],
	["ZAR", [1, 2, 5], "ZA"],
	["JPY", [10, 50, 100], "JP"],
];

/** The region, such as "GB". WebKit on Linux can give its language as "C", which is no locale. */
function browsersRegion() {
	try {
		return new Intl.Locale(navigator.language).maximize().region;
	} catch {
		return undefined;
	}
}

/**
 * Three amounts of money and a thing to play for. Browsers put a no-break space beside a currency
 * sign, where the server has a plain one.
 */
export const usualStakes = () =>
	[...localStakes(), say("page.thing_to_play_for")].map((stake) => stake.replace(/\s/g, " "));

/** Three stakes as text, such as "£0.20". Other regions get numbers with no currency. */
function localStakes() {
	const region = browsersRegion();
	const known = CURRENCIES.find(([, , regions]) => regions.split(" ").includes(region ?? ""));
	if (!known) {
		return [0.1, 0.5, 1].map((coin) =>
			coin.toLocaleString(language(), { minimumFractionDigits: 2 }),
		);
	}
	const [[currency, coins], locale] = [known, `${language()}-${region}`];
	// The server gives "$1" the decimal mark of the page's language. Where the region has another
	// mark, as Mexico does, a whole amount keeps its decimals to show that mark.
	const hasUsualMark = (0.5).toLocaleString(locale) === (0.5).toLocaleString(language());
	return coins.map((coin) =>
		coin.toLocaleString(locale, {
			style: "currency",
			currency,
			currencyDisplay: "narrowSymbol",
			minimumFractionDigits: Number.isInteger(coin) && hasUsualMark ? 0 : undefined,
		}),
	);
}
