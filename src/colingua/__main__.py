from colingua.cli.main import main

main()
