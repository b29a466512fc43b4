// A game with no pieces of its own here still has claims, momentum, clocks and the log.
import * as dash from "./dash.js";
import * as portentious from "./portentious.js";

const Nothing = () => null;
const PLAIN = { Claim: Nothing, Terms: Nothing, Declare: Nothing, Moves: Nothing, Harm: Nothing, Sheet: Nothing, Scene: Nothing, Rulings: Nothing };

export const piecesOf = (state) => ({ ...PLAIN, ...{ dash, portentious }[state.game] });
