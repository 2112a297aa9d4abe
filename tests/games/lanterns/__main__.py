"""Spare Chair with the toy game in its registry: python -m tests.games.lanterns lanterns"""

from agent.games import registry

if __name__ == "__main__":
    registry.PACKAGES["lanterns"] = __package__
    from agent.cli.app import main

    main()
