// The browser's WebSocket. Under Node, package.json replaces this module with the `ws` package.
export default WebSocket;
