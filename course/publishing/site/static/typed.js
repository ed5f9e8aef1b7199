// The notebook reads a number in the same way. The build puts that file in this one's place.

export { read } from "../../../../prfkit/widgets/js/typed.js";
