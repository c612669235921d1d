from benchmarks.loads.measuring import main

if __name__ == "__main__":
    main(prog_name="python -m benchmarks.loads")
