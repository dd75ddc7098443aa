- id: skills-coach-check
  name: Check agent skills
  description: Checks each skill that holds a changed file.
  entry: skills-coach check --containing
  language: node
  require_serial: true
