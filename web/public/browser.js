// Tells a browser that is too old for the page so. It is not bundled, since any browser must be able to read it.

if (
  !(
    window.WebAssembly &&
    window.CompressionStream &&
    "".toWellFormed &&
    CSS.supports("selector(:has(a))") &&
    (window.ClipboardItem || !window.isSecureContext)
  )
) {
  document.body.removeChild(document.getElementById("page"));
  document.getElementById("too-old").removeAttribute("hidden");
}
