// Reloads the page when `benchbook serve` has built the book again.
{
  const shown = document.currentScript?.dataset.version;

  const check = async () => {
    // The server may be stopped, and started again later.
    const version = await fetch("/.preview/version").then((answer) => answer.text(), () => shown);
    if (version === shown) setTimeout(check, 300);
    else location.reload();
  };
  check();
}
