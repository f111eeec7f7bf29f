export default {
  fires: ["<main><h1>Orders</h1><input></main>", "<main><h1>Orders</h1><button></button></main>"],
  quiet: ["<main><h1>Orders</h1><label>Name <input></label></main>"],
};
