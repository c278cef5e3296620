from abbrev_gui.app import main

if __name__ == "__main__":
    main()
