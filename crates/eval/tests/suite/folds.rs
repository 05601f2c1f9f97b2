use llna_eval::Folds;

fn classes(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().enumerate().flat_map(|(class, &size)| vec![class; size]).collect()
}

fn assert_each_repeat_is_a_partition(folds: &Folds) {
    let all: Vec<usize> = (0..folds.samples()).collect();
    for repeat in folds.tests().chunks(folds.per_repeat()) {
        let mut tested = repeat.concat();
        tested.sort();
        assert_eq!(tested, all);
    }
    for (index, (repeat, mut train, test)) in folds.iter().enumerate() {
        assert_eq!(repeat, index / folds.per_repeat());
        assert!(!test.is_empty());
        train.extend(test);
        train.sort();
        assert_eq!(train, all);
    }
}

#[test]
fn stratified_folds_share_out_each_class_and_all_samples_evenly() {
    let sizes = [9, 47, 1, 120];
    let classes = classes(&sizes);
    let folds = Folds::stratified(&classes, 10, 3, 1).unwrap();
    assert_eq!((folds.len(), folds.repeats()), (30, 3));
    assert_each_repeat_is_a_partition(&folds);
    for test in folds.tests() {
        assert!((17..=18).contains(&test.len()));
        for (class, size) in sizes.into_iter().enumerate() {
            let count = test.iter().filter(|&&sample| classes[sample] == class).count();
            assert!((size / 10..=size.div_ceil(10)).contains(&count));
        }
    }
}

#[test]
fn folds_follow_the_seed_and_differ_between_repeats() {
    let folds = |seed| Folds::stratified(&classes(&[30, 30]), 5, 2, seed).unwrap();
    assert_eq!(folds(1), folds(1));
    assert_ne!(folds(1), folds(2));
    assert_ne!(folds(1).tests()[..5], folds(1).tests()[5..]);
}

#[test]
fn too_few_samples_or_groups_give_fewer_folds() {
    let classes = classes(&[3, 3]);
    assert_eq!(Folds::stratified(&classes, 10, 1, 0).unwrap().per_repeat(), 6);
    let grouped = Folds::grouped(&classes, &[5, 5, 9, 9, 0, 0], 10, 2, 0).unwrap();
    assert_eq!(grouped.per_repeat(), 3);
    assert_each_repeat_is_a_partition(&grouped);
}

#[test]
fn groups_stay_together_in_nearly_stratified_folds() {
    let classes = classes(&[200, 100]);
    let groups: Vec<usize> = (0..300usize).map(|sample| (sample * 20).isqrt()).collect();
    let folds = Folds::grouped(&classes, &groups, 5, 4, 3).unwrap();
    assert_each_repeat_is_a_partition(&folds);
    for (_, train, test) in folds.iter() {
        assert!(train.iter().all(|&a| test.iter().all(|&b| groups[a] != groups[b])));
        let second = test.iter().filter(|&&sample| classes[sample] == 1).count();
        assert!((14..=26).contains(&second) && (34..=46).contains(&(test.len() - second)));
    }
    assert_ne!(folds.tests()[..5], folds.tests()[5..10]);
    let renumbered: Vec<usize> = groups.iter().map(|group| usize::MAX - group).collect();
    assert_eq!(folds, Folds::grouped(&classes, &renumbered, 5, 4, 3).unwrap());
}

#[test]
fn given_splits_train_on_the_rest() {
    let folds = Folds::given(5, vec![vec![4, 1], vec![1]]).unwrap();
    let expected = [(0, vec![0, 2, 3], &[1, 4][..]), (0, vec![0, 2, 3, 4], &[1])];
    assert_eq!(folds.iter().collect::<Vec<_>>(), expected);
}
