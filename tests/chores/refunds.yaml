format: 1
name: refunds
url: "{{ portal }}/refunds/new"
parameters:
  portal: http://127.0.0.1:7450
  invoice:
  amount:
  reason:
  receipt: { file: true }
steps:
  - type "{{ invoice }}" into the Invoice field
  - type "{{ amount }}" into the Amount field
  - type "{{ reason }}" into the Reason field
  - do: upload "{{ receipt }}" to the Attachment field
    risk: upload
  - do: click "Issue refund"
    risk: spend
  - expect "was issued"
  - read the first cell in the row "{{ receipt }}" as refund
outputs:
  refund: "{{ refund }}"
