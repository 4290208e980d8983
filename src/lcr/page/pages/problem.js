// The error page, which the server sends for a wrong address or a mistyped code.
import { listenForInput } from "../lib/input.js";

listenForInput();
