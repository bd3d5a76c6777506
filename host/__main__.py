from host.cli.main import run

run()
