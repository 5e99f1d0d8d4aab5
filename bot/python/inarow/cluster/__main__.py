"""The command line."""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="inarow-cluster", allow_abbrev=False,
        usage="%(prog)s SCHEDULER match|tune [ARGUMENTS...] [OPTIONS]",
        description="Runs inarow match or inarow tune, with the same arguments, on a Dask cluster.",
        epilog="A cluster runs whatever its clients send. Keep it on a private network.")
    parser.add_argument("scheduler", metavar="SCHEDULER",
                        help="its address, such as tcp://10.0.0.1:8786, or a scheduler file")
    parser.add_argument("command", choices=["match", "tune"])
    parser.add_argument("--send", type=Path, action="append", default=[], metavar="PATH",
                        help="a further file or folder that an entrant needs")
    parser.add_argument("--scale-clocks", action="store_true",
                        help="give a worker as much more time as it is slower than this machine")
    parser.add_argument("--part-size", type=int, default=50, metavar="GAMES",
                        help="the most games that a worker plays before it reports [50]")
    own, arguments = parser.parse_known_args()
    try:
        from .coordinator import Coordinator
    except ModuleNotFoundError as error:
        sys.exit(f"inarow-cluster: {error}. Install Dask with: pip install distributed")
    try:
        return Coordinator([own.command, *arguments], own.part_size).run(
            own.scheduler, own.send, own.scale_clocks)
    except subprocess.CalledProcessError as error:
        return error.returncode  # inarow has said why.
    except KeyboardInterrupt:
        sys.exit("inarow-cluster: interrupted. Run the same command again to resume")
    except (OSError, RuntimeError) as error:
        sys.exit(f"inarow-cluster: {error}")


if __name__ == "__main__":
    sys.exit(main())
