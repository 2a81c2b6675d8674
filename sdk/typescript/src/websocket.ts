// For browsers. Under Node, package.json puts the `ws` package in its place.
export default WebSocket;
