// A file is asked for as everything else is, so that no address holds a key.

const KEPT_MS = 60000;

export async function download(link, wanted) {
  const response = await link.fetch("/download", JSON.stringify(wanted)).catch(() => {});
  if (!response?.ok) throw new Error((await response?.text()) || "That can't be downloaded while the table is out of reach.");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(response.headers.get("File-Name")) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
