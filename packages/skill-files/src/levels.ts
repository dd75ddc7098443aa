/** What kind of file a path is, for deciding whether a model may edit it. Tests are checks, so it never may. */
export function levelOf(path: string): "markdown" | "config" | "code" | "test" {
  if (
    /(^|\/)(tests?|__tests__)\/|(^|\/)(test_[^/]*|conftest\.py|pytest\.ini)$|[._](test|spec)\.\w+$/.test(path)
  )
    return "test";
  if (/\.md$/i.test(path)) return "markdown";
  return /\.(json|ya?ml|toml|ini|cfg|txt)$/i.test(path) ? "config" : "code";
}
