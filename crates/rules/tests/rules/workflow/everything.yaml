# Every key of the format.
format: 1
name: Café 2 # a name with a space
goal: Copy the total for {{ full_name }}
url: https://portal.example/reports
parameters:
  full_name: Ada Lovelace
  amount: 1.50
  phone: +0044123
  straße:
  receipt: { label: Receipt, default: a.pdf }
states:
  signed_out: { url: /login*, title: Sign in, element: the Password field }
  empty: { count: { of: css "tbody tr", at_most: 0 } }
  idle: { any: [signed_out, { state: empty, ask: Is it closed? }] }
steps:
  - type "{{ yesterday | date("%d/%m/%Y") }}" into the Day field
  - type "{{secret:portal}}" into the Password field
  - upload "{{ receipt }}" to the Receipt field
  - press Tab twice
  - read the Total field as total
  - 'expect "Total: {{ total }}"'
  - do: drag "Send" to "Done"
    element: { role: button, name: Send, row: "{{ full_name }}", attributes: { id: "007" } }
    to: { role: text, name: "no" }
    effect: { shows: [Sent] }
    risk: send
    ladder: [memory, dom, human]
    retry:
      on: [missing, no_effect, error, { shows: Try again later }]
      delays: [0.5, 5]
      unless: { shows: Sent }
      before: [reload]
      then: skip
    save_as: "{{ today }}.csv"
    drift: 0.1
    picture: AAAA
  - if: idle
    then: [click "Sign in"]
    else:
      - set: { big: "{{ total > 100 }}" }
  - for_each: row
    rows: the Invoices table
    at_most: 50
    steps:
      - click "Pay" in the row "{{ row.Invoice }}"
      - for_each: word
        in: row.text | split
        steps:
          - for_each: part
            in: [1.10, "{{ word }}"]
            steps: ['type "{{ loop.index }}{{ part }}"']
  - repeat: [click "More"]
    until: { not: { element: '"More"' } }
    at_most: 20
  - check: { value: total > 0 }
    message: The total is {{ total }}
  - call: other
    with: { amount: "{{ total }}" }
    as: result
  - extract: the invoices
    as: invoices
    schema: { type: array, items: { type: object, properties: { total: { type: number, default: null } } } }
    rules: |
      Leave drafts out.
      Totals are in euros.
    learned: { fields: [{ name: total, column: Total, take: number }] }
outputs:
  total: "{{ total | number }}"
