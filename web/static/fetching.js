// The courier's requests to a remote. `web/courier/src/network.rs` declares this, and reads what it gives.

const PRIVATE = { credentials: "omit", referrerPolicy: "no-referrer" };

async function attempt(url, method, headers, body, patience) {
  try {
    const response = await fetch(url, {
      ...PRIVATE,
      method,
      headers,
      body: body.length ? body : undefined,
      // Only a GET could be cached, and "no-store" would have Chromium repeat each listing's preflight.
      cache: method === "GET" ? "no-store" : "default",
      redirect: "manual",
      signal: AbortSignal.timeout(patience),
    });
    return {
      answered: {
        // A browser hides a redirect's own status.
        status: response.type === "opaqueredirect" ? 302 : response.status,
        headers: [...response.headers],
        body: new Uint8Array(await response.arrayBuffer()),
      },
    };
  } catch (error) {
    const isLate = ["TimeoutError", "AbortError"].includes(error.name);
    return isLate ? "timedOut" : "unreachable";
  }
}

/** CORS doesn't apply to a request whose answer can't be read. It carries no credentials. */
function isThere(url, patience) {
  const signal = AbortSignal.timeout(patience);
  const options = {
    ...PRIVATE,
    method: "HEAD",
    cache: "no-store",
    mode: "no-cors",
    signal,
  };
  return fetch(url.split("?")[0], options).then(
    () => true,
    () => false,
  );
}

export async function send(url, method, headers, body, patience, inquires) {
  const outcome = await attempt(url, method, headers, body, patience);
  if (outcome !== "unreachable" || !inquires) return outcome;
  if (!(await isThere(url, patience))) return outcome;
  // The first may only have been dropped.
  const second = await attempt(url, method, headers, body, patience);
  return second === "unreachable" ? { barred: location.origin } : second;
}
