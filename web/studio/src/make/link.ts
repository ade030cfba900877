import { errand } from "../work/errands.js";
import { takesMask } from "./requests.js";
import { type Design, FIRST_WORD, design } from "./state.js";

/** Of a mask's file, only the shape that was read. A word or a picture that is not in use is not on show, and stays here. */
export async function sharedDesign(): Promise<Design | undefined> {
  const state = design.share();
  const mask = takesMask(state) ? state.mask : "none";
  const shared = { ...state, word: mask === "word" ? state.word : FIRST_WORD, picture: null };
  if (mask !== "picture" || !state.picture) {
    return shared;
  }
  const bytes = await errand("Making the link", "maskCopy", state.picture.bytes);
  return bytes && { ...shared, picture: { name: "Shared shape", bytes } };
}
