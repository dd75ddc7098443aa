/** A stretch of text that holds a secret. It carries no copy of the value, so it is safe to print. */
export interface Secret {
  label: string;
  /** Offsets into the text, as `slice` takes them. */
  start: number;
  end: number;
  /**
   * - `sure`: a provider's format with a random body, or a private key.
   * - `placeholder`: a provider's format with a body that someone typed.
   * - `guess`: a value that only its place gives away, such as a password in a URL.
   */
  certainty: "sure" | "placeholder" | "guess";
}
