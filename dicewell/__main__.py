from dicewell.cli import main

main()
