//! Each stage of the classic run, timed alone: `cargo bench --features internals`.

use std::io::sink;

use criterion::{Criterion, criterion_group, criterion_main};
use dauber::internals::stages::{self, Round};
use dauber::{Game, Job, JobOptions};

fn classic() -> JobOptions {
    JobOptions::new(1).series(20_270_314).stars(true)
}

fn time(criterion: &mut Criterion, name: &str, mut round: Round) {
    criterion.bench_function(name, |bencher| bencher.iter(&mut round));
}

fn faces_and_layout(criterion: &mut Criterion) {
    time(criterion, "job/check and fit", Box::new(|| drop(Job::new(classic()))));
    for game in [Game::Ball75, Game::Ball90, Game::Ball80, Game::Ball30] {
        time(
            criterion,
            &format!("deal/3780 {game}-ball faces"),
            stages::deal(&Job::new(classic().game(game)).unwrap()),
        );
    }
    let job = Job::new(classic()).unwrap();
    time(criterion, "layout/630 sheets", stages::lay_out(&job.sheets(..).unwrap()));
}

fn pdf(criterion: &mut Criterion) {
    let job = Job::new(classic()).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for sheets in [1, 630] {
        let write = || _ = one_thread.install(|| job.sheets(..=sheets).unwrap().write_pdf(sink()).unwrap());
        time(criterion, &format!("pdf/{sheets} sheets on one thread"), Box::new(write));
    }
}

fn words(criterion: &mut Criterion) {
    let words = ["red", "tractor", "old", "windmill", "horse", "bridge", "blue", "orchard"];
    let phrase =
        |index: usize| format!("\"{} {} {}\",", words[index % 8], words[index / 8 % 8], words[index / 64]);
    let text = format!(
        "seed = 1\ncards = 3780\npaper = 'legal'\nentries = [{}]",
        (0..400).map(phrase).collect::<String>()
    );
    let options = JobOptions::from_toml(&text).unwrap();
    time(criterion, "words/fit 400 entries", Box::new(|| drop(Job::new(options.clone()))));
    let job = Job::new(options).unwrap();
    time(criterion, "words/deal 3780 faces", stages::deal(&job));
    time(
        criterion,
        "words/630 sheets of PDF",
        Box::new(|| _ = job.sheets(..).unwrap().write_pdf(sink()).unwrap()),
    );
}

fn pixels(criterion: &mut Criterion) {
    let job = Job::new(classic()).unwrap();
    time(criterion, "png/first sheet", stages::encode_pngs(&job.sheets(..=1).unwrap(), false));
    time(criterion, "png/first sheet in true colour", stages::encode_pngs(&job.sheets(..=1).unwrap(), true));
    time(criterion, "png/630 sheets on one thread", stages::encode_pngs(&job.sheets(..).unwrap(), false));
    for (name, round) in stages::kernels() {
        time(criterion, &format!("kernel/{name}"), round);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = faces_and_layout, pdf, words, pixels
}
criterion_main!(benches);
