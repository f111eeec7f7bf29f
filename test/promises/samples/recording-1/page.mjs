export const PAGE = `<h1>Orders</h1><script type="module">
  const show = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
  const get = async (url) => (await fetch(url)).json();
  show(localStorage.name + " " + new Date().getUTCFullYear());
  show((await get("/api/orders?_=" + Date.now() + "&nonce=" + crypto.randomUUID())).at(-1).name);
  const socket = new WebSocket("/api/socket");
  socket.onopen = () => socket.send("news");
  socket.onmessage = ({ data }) => show(data);
</script>`;
