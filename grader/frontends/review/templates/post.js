async function post(address, body) {
  const request = {
    method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
  };
  const response = await fetch(address, request).catch(() => {
    throw new Error("grader review has stopped.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function commentOnGroup(address, only) {
  const text = document.getElementById("group-text");
  const said = document.getElementById("group-said");
  try {
    const answer = await post(`${address}?${new URLSearchParams(only)}`, {text: text.value});
    const comments = answer.added === 1 ? "comment" : "comments";
    said.value = [`Added to ${answer.added} ${comments}.`, ...answer.refused].join(" ");
    text.value = "";
  } catch (error) {
    said.value = `Not saved: ${error.message}`;
  }
}
