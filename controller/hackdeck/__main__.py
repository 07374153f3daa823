from hackdeck.cli import main

main(prog_name="hackdeck")
