# A file as format 1 was first published. Never edit it: every later Tiller must still run it.
format: 1
name: order-supplies
url: https://shop.example/
parameters:
  note: 'It''s "urgent" `${1}` \ </script> {{secret:shop}}'
  size: { label: Size, default: Large }
  list: { file: true, default: list.txt }
states:
  signed_out: { element: the Password field }
steps:
  - if: signed_out
    then:
      - type "{{secret:shop}}" into the Password field
      - press Enter
      - expect "Supplies"
    else:
      - check: { url: /never }
  - repeat: [click "More"]
    until: { count: { of: the Supplies table, at_least: 3 } }
    at_most: 5
  - set: { sum: "{{ 0 }}" }
  - for_each: item
    rows: the Supplies table
    steps:
      - if: { value: item.price > 10, not: { any: [{ title: Closed }, { shows: Sold out }] } }
        then:
          - do: click "Add" in the row "{{ item.name }}"
            element: { role: button, name: Add, row: "{{ item.name }}" }
            effect: { shows: ["Added {{ item.name }}"] }
          - set: { sum: "{{ sum + item.price }}" }
  - type "{{ note }}" into the Note field
  - for_each: word
    in: [a, "{{ size | lower }}"]
    steps: ['append " {{ loop.index }}{{ word }}" to the Note field']
  - select "{{ size }}" from the Size dropdown
  - check the "Gift wrap" checkbox
  - type "{{ "2031-03-01" | add_days(-1) | date("%-d %b %y") }}" into css "#due"
  - upload "{{ list }}" to the List field
  - do: click "Order"
    risk: spend
    effect: { shows: ["Order * is placed"], writes: POST /order }
    ladder: [memory, dom, locator]
    retry:
      on: [{ shows: Busy }]
      delays: [0, 0]
      unless: { shows: is placed }
  - click "Rate us"
  - accept the dialog with "{{ sum | fixed(2) }}"
  - do: click the Receipt link
    save_as: receipt-{{ size }}
  - wait for the download
  - click the Help link
  - read the Phone field as phone
  - close tab
  - call: thank
    with: { who: "{{ phone }}" }
    as: thanked
  - check: { value: thanked.said == "Thanks " ~ phone }
    message: It said {{ thanked.said }}
outputs:
  sum: "{{ sum }}"
