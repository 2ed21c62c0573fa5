/** An upright rectangle, in pixels from the top left. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
