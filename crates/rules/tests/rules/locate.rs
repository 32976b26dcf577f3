use tiller_protocol::{Snapshot, Target};
use tiller_rules::{
    locate::{self, Purpose, Resolution},
    steps, view,
};

use crate::sketch::{act, page};

/// Each line is a step, and after `=>` the `tag` or else the name of its element, `twins` or `missing`.
fn check(page: &Snapshot, table: &str) {
    let found = |step: &str| {
        let action = steps::parse(step).expect(step).remove(0);
        match locate::resolve(action.target().expect(step), Purpose::of(&action, 0), page) {
            Resolution::Exact(it) | Resolution::Likely(it) if it.node.hints.tag.is_empty() => it.node.name,
            Resolution::Exact(it) | Resolution::Likely(it) => it.node.hints.tag,
            Resolution::Ambiguous(_) => "twins".to_owned(),
            Resolution::Missing { .. } => "missing".to_owned(),
        }
    };
    let rows = table.lines().map(|line| line.trim().split_once(" => ").expect(line));
    let wrong: Vec<_> = rows
        .filter(|(step, wanted)| found(step) != *wanted)
        .map(|(step, _)| format!("{step} => {}", found(step)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_label_that_is_nearly_the_same_is_not_taken() {
    let page = page(
        "button `Resend` + button `Send later` + button `Send` + button `Unpublish` + button `Delete all`
         button `Parcel 74` + button `Parcel 7` + button `Archive thread for ever` + link `C++` + link `C#`
         option `Millbrook East` + button `ok` + button `OK` + link `Plan B` + link `News`",
    );
    check(
        &page,
        r#"click "Send" => Send
        click "send LATER" => Send later
        click "Publish" => missing
        click "Delete" => missing
        click "Send all" => missing
        click "Archive" => missing
        click "Parcel 742" => missing
        click "Parcel 7" => Parcel 7
        click "C" => missing
        click "C#" => C#
        click "Millbrook" => missing
        click "Plan A" => missing
        click "New" => missing
        click "OK" => OK
        click "Ok" => twins"#,
    );
}

#[test]
fn decoration_is_ignored() {
    let page = page(
        "textbox `Name *` + textbox `Your job title:` + textbox `E-mail address` + textbox `Phone (optional)`
         link `Inbox (3)` + link `Next ›` + link `Invoices` + button `Save changes` + button `Log in`
         button icon=trash tag=bin + button `×` + button tooltip=Refresh tag=refresh + textbox placeholder=`Enter a city` tag=city
         clickable `Ada Lovelace Re: the engine, and some notes` tag=mail + button `Tuesday, April 14` text=14 tag=day",
    );
    check(
        &page,
        r#"clear the Name field => Name *
        clear the job title field => Your job title:
        clear the "E-mail" field => E-mail address
        clear the Email field => E-mail address
        clear the Phone number field => Phone (optional)
        clear the City field => city
        click Inbox => Inbox (3)
        click "Next" => Next ›
        click the Invoice link => Invoices
        click "Save" => Save changes
        click the Sign in button => Log in
        click the trash icon => bin
        click "Delete" => bin
        click "Close" => ×
        click "Refresh" => refresh
        click "Ada Lovelace" => mail
        click "14" => day"#,
    );
}

#[test]
fn the_purpose_and_the_role_word_choose_between_namesakes() {
    let page = page(
        "heading `Search` tag=heading
         text `Search` label + textbox `Search` tag=field + button `Search` tag=button
         link `Help` tag=link + button `Help` tag=help
         textbox `First name` + textbox `Last name` + textbox `Password` + textbox `Confirm password`
         text `Just words` + button `Pay` disabled tag=off + button `Pay` tag=on + button `Ship` disabled",
    );
    check(
        &page,
        r#"click "Search" => button
        type "a" into "Search" => field
        click the Search field => field
        click the Search heading => heading
        search for "a" => field
        click "Help" => twins
        click the Help link => link
        clear the last name field => Last name
        clear the First name field => First name
        clear the Name field => twins
        clear the Password field => Password
        clear the last text field => Confirm password
        clear the 2nd field => First name
        click "Just words" => Just words
        clear "Just words" => missing
        click "Pay" => on
        click "Ship" => Ship
        click the big red "Ship" button => Ship"#,
    );
}

#[test]
fn an_unlabelled_field_goes_by_the_text_near_it() {
    let page = page(
        "text `Town` + text `*` + textbox tag=town
         text `Notes`
         textbox multiline tag=notes
         checkbox checked=false tag=tea + text `Tea` + checkbox checked=false tag=milk + text `Milk`
         text `Salt` + checkbox checked=false tag=salt + text `Pepper` + checkbox checked=false tag=pepper
         text `Wood` + button `Choose one` tag=wood
         Section `Billing`
           textbox `Address` tag=billing
         Section `Shipping`
           textbox `Address` tag=shipping",
    );
    check(
        &page,
        r#"clear the Town field => town
        clear "Notes" => notes
        clear the editor => notes
        check "Milk" => milk
        check "Tea" => tea
        check "Pepper" => pepper
        check the checkbox next to "Salt" => salt
        check the third checkbox => salt
        check the checkbox => twins
        select "Ash" from the Wood dropdown => wood
        clear the Address field => twins
        clear the Shipping address field => shipping
        clear the Address field in the "Billing" section => billing
        clear the Address field in the "Returns" section => missing"#,
    );
}

fn orders() -> Snapshot {
    page(
        "Table `Orders`
           Row | text `Order` | text `Price` | text `Qty` | text `Actions`
           Row checkbox tag=c2041 | text `Order 2041` | text `£1` | textbox tag=q2041 | button `Cancel` tag=2041
           Row checkbox tag=c204 | text `Order 204` | text `£2` | textbox tag=q204 | button `Cancel` tag=204
           Row checkbox | text `Order 7` | text `£3` | | text `Shipped`
           Row checkbox | text `Order 7 B` | text `£4` | | button `Cancel` tag=7b + button `Print Order 7 B` tag=print
         text `Total` + text `£10`",
    )
}

#[test]
fn a_row_is_named_by_whole_words_and_is_never_its_neighbour() {
    check(
        &orders(),
        r#"click "Cancel" => twins
        click "Cancel" in the row "Order 204" => 204
        click Cancel in the row for Order 2041 => 2041
        click the Cancel button in the "204" row => 204
        click "Cancel" in the row "Order 204 £2" => 204
        click "Cancel" for "Order 204" => 204
        click "Cancel" next to "Order 7" => missing
        click "Cancel" in the row "Order 20" => missing
        click "Cancel" in the row "Order 7" => missing
        click "Cancel" in the row "Order" => missing
        click "Print" in the row "Order 7 B" => print
        click "Cancel" in the second row => 204
        click "Cancel" in row 1 => 2041
        click the last "Cancel" button => 7b
        click the fourth "Cancel" button => missing
        check the checkbox in the row "Order 204" => c204
        type "3" into the "Qty" cell in the row "Order 204" => q204
        type "3" into the Qty field in the row "Order 2041" => q2041
        click the "Price" cell in the row "Order 7 B" => £4
        click the cell in the column "Price" in the row "Order 204" => £2
        click "Price" => Price"#,
    );
}

#[test]
fn a_row_that_only_speaks_of_a_missing_one_is_not_taken_for_it() {
    let page = page(
        "Table
           Row text `1043` | text `Credit note for 1042` | button `Archive` tag=1043
           Row text `Invoice 1044` | text `Replaces invoice 1040` | button `Archive` tag=1044
           Row text `1046` | text `Annual fee 2030` | button `Archive` tag=1046
           Row text `2031-03-09` | text `7` | text `Invoice 1045` | text `1200` | button `Archive` tag=1045",
    );
    check(
        &page,
        r#"click "Archive" in the row "1042" => missing
        click "Archive" in the row "Invoice 1040" => missing
        click "Archive" in the row "Credit note for 1042" => 1043
        click "Archive" in the row "1044" => 1044
        click "Archive" in the row "2030" => 1046
        click "Archive" in the row "1045" => 1045"#,
    );
}

#[test]
fn signs_tell_one_row_from_another() {
    let page = page(
        "Table
           Row text `C++` | button `Delete` tag=plus
           Row text `F#` | button `Delete` tag=sharp
           Row text `F` | button `Delete` tag=plain
           Row text `Jo <jo.ann@x.example>` | button `Delete` tag=jo
           Row text `Order #77.` | button `Delete` tag=order",
    );
    check(
        &page,
        r#"click "Delete" in the row "C#" => missing
        click "Delete" in the row "C" => missing
        click "Delete" in the row "F#" => sharp
        click "Delete" in the row "F" => plain
        click "Delete" in the row "jo-ann@x.example" => missing
        click "Delete" in the row "ann@x.example" => missing
        click "Delete" in the row "Jo.Ann@x.example" => jo
        click "Delete" in the row "Order 77" => order"#,
    );
}

#[test]
fn headings_part_cards_that_nothing_wraps() {
    let page = page(
        "heading `Kettle`
         text `£30`
         button `Add` tag=kettle
         heading `Teapot`
         text `Sold out`
         heading `Mug`
         button `Add` tag=mug",
    );
    check(
        &page,
        r#"click "Add" next to "Kettle" => kettle
        click "Add" next to "Mug" => mug
        click "Add" next to "Teapot" => missing
        click "Add" next to "Sold out" => missing"#,
    );
    let mut priced = crate::sketch::page("heading `Kettle`\nheading `£30`\nbutton `Add` tag=kettle");
    priced.nodes[0].rect.height += 8.0;
    check(&priced, r#"click "Add" next to "Kettle" => kettle"#);
}

#[test]
fn cards_and_plain_lines_count_as_rows() {
    let page = page(
        "Item
           heading `Kettle`
           Item
             button `Remove` tag=kettle
           Item
             text `Reply by Bob`
             button `Remove` tag=reply
         Item
           heading `Sold out`
         Item
           heading `Lantern`
           Item
             text `Sale`
           button `Remove` tag=lantern
         Item
           Item
             heading `Stove`
           Item
             text `£30` + button `Remove` tag=stove
         Item
           Item
             text `Tent`
           Item
             text `Pegs` + button `Remove` tag=pegs
         text `Rope` + button `Remove` tag=rope
         heading `Extras`
         button `Remove` tag=extra",
    );
    check(
        &page,
        r#"click "Remove" in the row "Kettle" => kettle
        click "Remove" in the card "Sale" => lantern
        click "Remove" in the card "Stove" => stove
        click "Remove" in the row "Tent" => missing
        click "Remove" in the row "Bob" => reply
        click "Remove" in the row "Sold out" => missing
        click "Remove" under "Sold out" => missing
        click "Remove" in "Lantern" => lantern
        click "Remove" in the row "Rope" => rope
        click "Remove" in the Extras section => extra
        click "Remove" after "Extras" => extra
        click "Remove" before "Extras" => rope"#,
    );
}

#[test]
fn a_message_or_a_wrapper_that_names_a_row_is_not_that_row() {
    let page = page(
        "Item
           text `Deleted Plum tart` + text `just now`
           button `Delete` tag=all
           Table
             Row text `Recipe` | text `Actions`
             Row text `Leek soup` | button `Delete` tag=soup
         Form `Billing`
           heading `Billing`
           textbox `Town` tag=billing
           heading `Shipping`
           textbox `Town` tag=shipping",
    );
    check(
        &page,
        r#"click "Delete" in the row "Plum tart" => missing
        clear Town in the "Billing" section => billing
        clear Town in the "Shipping" section => shipping"#,
    );
}

#[test]
fn what_lies_on_top_comes_first() {
    let page = page(
        "button `Delete` tag=behind + link `Blue` tag=link + link `Home` href=https://shop.example.com/ + link `Home` href=https://shop.example.com/
         link `More` href=https://shop.example.com/page# + link `More` href=https://shop.example.com/page#
         Dialog `Confirm` modal
           button `Delete` tag=dialog + button `30` look=greyed + button `30` tag=this_month
         Choices
           option `Blue` tag=option",
    );
    check(
        &page,
        r#"click "Delete" => dialog
        click the first "Delete" button => dialog
        click "Delete" in the dialog => dialog
        click "Blue" => option
        click "30" => this_month
        click "Home" => Home
        click "More" => twins"#,
    );
}

#[test]
fn reading_gives_the_useful_thing() {
    let read = |step: &str, page: &Snapshot| view::text_of(page, &act(step, page).target().unwrap().node);
    let orders = orders();
    assert_eq!(read("read the Total", &orders), "Total £10");
    assert_eq!(read(r#"read the "Order" cell in the row "£2""#, &orders), "Order 204");
    assert_eq!(read(r#"read the row "Order 7""#, &orders), "| Order 7 | £3 | | Shipped");
    assert_eq!(read("read the Orders table", &orders).lines().count(), 5);
    let page = page(
        "heading `Terms`\ntext `Be kind.`\nheading `Bill`\ntext `Due`\ntext `3 May`\ntext `Tax: £2`\ntextbox `Code` value=X1",
    );
    assert_eq!(read("read the Terms section", &page), "Terms\nBe kind.");
    assert_eq!(read(r#"read "Due""#, &page), "Due\n3 May");
    assert_eq!(read("read the Tax", &page), "Tax: £2");
    assert_eq!(read("read the Code field", &page), "X1");
}

#[test]
fn twins_are_told_apart_by_their_rows() {
    let Resolution::Ambiguous(twins) = locate::resolve(&steps::target("\"Cancel\""), Purpose::Click, &orders()) else {
        panic!()
    };
    assert_eq!(twins[1].to_string(), r#"button "Cancel" in "Order 204 £2""#);
}

#[test]
fn a_shortlist_leads_with_the_likeliest_and_keeps_to_its_row() {
    let names = |words: &str, page: &Snapshot| -> Vec<String> {
        let target = Target::Described(words.into());
        locate::shortlist(&target, Purpose::Click, page, 2).into_iter().map(|it| it.node.name).collect()
    };
    assert_eq!(
        names("\"Publish\"", &page("text `Draft`\nbutton `Preview`\nbutton `Publish later`")),
        ["Publish later", "Preview"]
    );
    assert!(names(r#""Cancel" in the row "Order 9""#, &orders()).is_empty());
}

#[test]
fn a_target_is_found_among_twenty_thousand_nodes() {
    let rows: String = (1..=10_000).map(|n| format!("Row text `Variety {n}` | button `Pick` tag=p{n}\n")).collect();
    check(
        &page(&rows),
        "click \"Pick\" in the row \"Variety 4987\" => p4987\nclick \"Pick\" next to \"Variety 12\" => p12",
    );
}
