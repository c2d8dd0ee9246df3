from nesy_rag.cli.app import run

run()
