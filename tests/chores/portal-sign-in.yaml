format: 1
name: portal-sign-in
steps:
  - type "demo@example.com" into the Email field
  - type "{{secret:portal}}" into the Password field
  - click the "Sign in" button
