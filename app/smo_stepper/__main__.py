from smo_stepper.cli import main

main()
