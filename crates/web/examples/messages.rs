//! Prints `page/messages.ts`.

fn main() {
    print!("{}", rotamatch_web::typescript());
}
