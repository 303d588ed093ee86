from qdiff.cli.main import main

main()
