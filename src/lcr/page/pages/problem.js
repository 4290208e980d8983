// The page for a wrong address.
import { listenForInput } from "../lib/input.js";

listenForInput();
