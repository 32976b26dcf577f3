format: 1
name: daily-total
parameters:
  portal: http://127.0.0.1:7450
  admin: http://127.0.0.1:8000/admin/
steps:
  - go to {{ portal }}/reports
  - type "{{ yesterday }}" into the Day field
  - click "Show report"
  - read the Total as total
  - do: click "Download CSV"
    save_as: sales-{{ yesterday | date("%Y%m%d") }}.csv
  - go to {{ admin }}
  - click "Add" in the row "Takings"
  - type "{{ yesterday }}" into the Day field
  - type "{{ total | number }}" into the Total field
  - click "Save"
  - expect "was added successfully"
outputs:
  total: "{{ total | number }}"
