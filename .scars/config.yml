# The samples of stored formats have scars of their own.
ignore: [test/fixtures/stored]
