//! A SAT solver's second opinion.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use proptest::prelude::*;

use super::puzzles::random_puzzle;
use crate::testing::seeded;
use crate::tiles::*;
use crate::{Control, Random};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_sat_solver_agrees_with_our_verdict(seed: u64) {
let planted = random_puzzle(seed); let random = &mut Random::new(seed / 3);
        let mut pieces = planted.pieces().to_vec();
        for _ in 0..random.below(4) {
            let piece = random.below(pieces.len());
            pieces[piece][random.below(3)] = random.below(9) as Label;
        }
        let puzzle = Puzzle::new(planted.board().clone(), pieces, planted.rules().clone(), planted.hints().to_vec()).unwrap_or(planted);
        // Counting refutes the larger ones at once, which takes resolution very long.
        prop_assume!(puzzle.pieces().len() <= 9);
let formula = Formula::new(&puzzle, &crate::Control::new()).unwrap(); let mut solver = BasicSolver::default();
        let count = formula.for_each_clause(|_| Ok::<_, ()>(())).unwrap();
        let variables: Vec<_> = (0..count).map(|_| solver.new_var_default()).collect();
        let literal = |&number: &i32| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
        let add = |clause: &[i32]| {
            solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
            Ok::<_, ()>(())
        };
        formula.for_each_clause(add).unwrap();
        let is_satisfied = solver.solve_limited(&[]) == lbool::TRUE;
        prop_assert_eq!(is_satisfied, solve(&puzzle, &Control::new()) != Outcome::NoSolution, "{:?}", puzzle);
        if is_satisfied {
            let holding = formula.variables().iter().zip(&variables).filter(|(_, variable)| solver.value_var(**variable) == lbool::TRUE);
            let laid = holding.filter_map(|(meaning, _)| if let Variable::Placement(laid) = meaning { Some(*laid) } else { None });
            prop_assert_eq!(verify(&puzzle, &laid.into_iter().collect::<Vec<_>>()).flaws, []);
        }
    }
}
