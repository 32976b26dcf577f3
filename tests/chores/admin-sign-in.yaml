format: 1
name: admin-sign-in
steps:
  - type "admin" into the Username field
  - type "{{secret:admin}}" into the Password field
  - click "Log in"
