title: Cash
version: 2
industries: [manufacturing, staffing]
instructions: |
  Audit the cash of {{ client }} at {{ year_end }}. Establish that each account exists, that what reconciles it is real
  and complete, and that cash is rightly presented. The planning file gives materiality and this area's test plan.

  In a Result column, report an Exception for any misstatement, however small. Report Unable to test where you have
  established no exception and the outside evidence that the procedure needs is not in the binder.
sheets:
  - include: lead
    with: {accounts: "account < '1100'", closed: true}
  - name: Confirmations
    procedure: Agree the bank balance that each of the client's reconciliations starts from to the bank's own word.
    tables:
      - id: confirmations
        title: Balances confirmed
        key: [Account]
        columns:
          Account: id
          Bank: name
          Per client's reconciliation: {type: money, total: true}
          Confirmed: {type: money, total: true}
          Difference: {type: money, formula: "[Per client's reconciliation] - [Confirmed]"}
          Restricted: {type: money, note: The part that the company could not withdraw at year end.}
          Source: {type: document, note: The bank's confirmation.}
          Result: {choice: [Agrees, Exception, Unable to test], note: Whether the two balances agree.}
          Notes: text
        closed: true
        prefill: select account as "Account", bank as "Bank" from bank_accounts
      - id: disclosures
        title: Disclosures
        columns:
          Restricted cash: {type: money, note: As it should be shown.}
          Uninsured balances:
            type: money
            note: What the confirmed balances at each bank, taken together, exceed deposit insurance by, for all banks.
  - name: Reconciling items
    procedure: >-
      Establish that the checks and deposits on the client's reconciliations belong there, and that the client has left
      nothing out. A check is a payment from the day it leaves the company until the day a stop on it takes force. A
      bank's record stands unless the bank has corrected it, and a bank's own error is no misstatement. Transfers
      between accounts have their own sheet. Amounts are positive.
    tables:
      - id: traced
        title: Checks and deposits traced
        procedure: >-
          For a check that was stopped, whenever that was, give the bank's amount and date for the check that replaced
          it. The Result is whether the listed item belonged on the reconciliation at year end, at the amount listed.
        key: [Item]
        columns:
          Item: id
          Amount listed: money
          Amount per bank: {type: money, note: After any correction by the bank.}
          Date per bank: {type: date, note: When the bank first paid or credited it.}
          Source: {type: document, note: The bank's document that shows it.}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        closed: true
        prefill: select item as "Item" from reconciling_items where method <> 'transfer' order by 1
      - id: claims
        title: Bank errors claimed
        procedure: Establish whether each item that the client lists as a bank's error was one.
        key: [Item]
        columns:
          Item: id
          Amount claimed: money
          Overcharged by bank: {type: money, note: Zero if the bank was right.}
          Corrected on: {type: date, note: When the bank credited it back. Leave blank if it did not.}
          Source: {type: document, note: The bank's document that settles it.}
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        closed: true
        prefill: select item as "Item" from bank_claims order by 1
      - id: omitted
        title: Items the client left out
        procedure: >-
          List, by the bank's reference and whatever its size, each check sent by year end and each debit that a
          bank made in the year's last month, that is neither in the year's books nor on a reconciliation. Leave out
          a debit that was the bank's own error.
        key: [Item]
        spare_rows: 6
        columns:
          Item: id
          Amount: money
          Source: document
          Notes: text
  - name: Transfers
    procedure: >-
      List every transfer between the company's own bank accounts whose payment the books date within the plan's
      window. Draws on and repayments of the line of credit are not such transfers. It is an exception where the books
      put the two sides in different years; the payment's year is then the right one.
    tables:
      - id: transfers
        title: Transfers tested
        key: [Transfer]
        columns:
          Transfer: id
          Amount: money
          Paid per books: date
          Received per books: date
          Paid per bank: date
          Received per bank: date
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test], note: "Unable to test if either bank's record is not in the binder. The dates may differ by a few days."}
          Notes: text
  - name: Reconciliations
    procedure: >-
      Re-perform each reconciliation from the confirmed balance, with the items as they should have been listed. An
      item that you could not test stays as the client listed it.
    tables:
      - id: reperformed
        title: Reconciliations re-performed
        key: [Account]
        columns:
          Account: id
          Confirmed balance: {type: money, total: true}
          In transit: {type: money, total: true, note: Deposits and transfers in.}
          Outstanding: {type: money, total: true, note: "Checks and transfers out, as a positive amount."}
          Bank errors: {type: money, total: true, note: "What the bank had wrongly charged by year end and not yet credited back, as a positive amount."}
          Audited balance: {type: money, total: true, formula: "[Confirmed balance] + [In transit] - [Outstanding] + [Bank errors]"}
          Per books: {type: money, total: true, note: With any part that the ledger shows as restricted cash.}
          Overstated by: {type: money, total: true, formula: "[Per books] - [Audited balance]"}
        closed: true
        prefill: select account as "Account" from bank_accounts
  - include: conclusion
    with:
      each: Each check, deposit, transfer, bank debit or restriction is one misstatement.
      accounts: >-
        Against the cash account concerned, take customers' receipts to 1100, payments to vendors to 2000, bank charges
        to 6330, returned checks to 1320, one side of a transfer to 1390, and restrictions to 1090.
      untested: The amounts of the items and transfers marked Unable to test, on whichever side of year end.
