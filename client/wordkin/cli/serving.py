"""The command that runs the service."""

from wordkin.cli.output import tell
from wordkin.server.serving import Server


def serve(*, host: str = "127.0.0.1", port: int = 50051, models: str | None = None) -> None:
    """Run the gRPC service."""
    server = Server(host, port, models)
    server.start()
    tell(f"Listening on {server.address}")
    server.wait()
