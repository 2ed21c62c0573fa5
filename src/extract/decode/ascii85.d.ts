declare module 'ascii85' {
  const ascii85: { decode(text: string): Buffer };
  export default ascii85;
}
