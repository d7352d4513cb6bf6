from aliquot.cli import main

main()
