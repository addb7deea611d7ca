name: Share a scar
description: A scar that caught something real, and that others could use
labels: [scar]
body:
  - type: textarea
    id: scar
    attributes:
      label: The scar
      description: The output of `scars show ID`. Take out private names and quotes first.
      render: markdown
    validations:
      required: true
  - type: textarea
    id: caught
    attributes:
      label: What it caught
      description: What was about to happen, with which agent, and what the agent did once it was told.
    validations:
      required: true
  - type: textarea
    id: figures
    attributes:
      label: Its figures
      description: Its row from `scars stats --format markdown`, false alarms included.
