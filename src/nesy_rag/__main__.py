from nesy_rag.cli.app import main

main()
