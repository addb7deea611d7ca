name: Something went wrong
description: A false block, a miss, a crash or a damaged file
labels: [bug]
body:
  - type: textarea
    id: happened
    attributes:
      label: What happened, and what you expected
      description: For a false block or a miss, add the case to the scar as a Good or Bad example, and paste the scar.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: The output of `scars --version` and `scars doctor`
      render: text
