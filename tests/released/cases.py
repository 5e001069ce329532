"""What the next release will be pinned on. Each recorded release keeps its own copy of these, with the answers."""

from itertools import product

INPUTS = {
    "errors.csv": "group,split,loss,truth,first,second\n"
    + "".join(
        f"{i // 2},{'dev' if i % 5 == 0 else 'test'},{int(i % 7 == 0)},{i % 3},{i % 3 * (i % 11 > 0)},{i % 2}\n"
        for i in range(60)
    ),
    "scores.jsonl": "".join(f'{{"score": {i * i % 11 / 10}, "stars": {1 + i * i % 5}}}\n' for i in range(40)),
    "board.csv": "model,accuracy,n\nlarge,86.4%,14042\nmedium,85.9%,14042\nsmall,70.0%,14042\n",
    "graded.csv": "id,part,old,new\n"
    + "".join(f"q{i},{'ab'[i % 2]},{i * i % 7 / 8},{min(8, i * i % 7 + i % 4) / 8}\n" for i in range(48)),
    "bare.txt": "0\n0\n1\n0\n0\n0\n0\n1\n0\n0\n",
    "rule.csv": "k,low,high\n0,0,0.6\n1,0.01,0.9\n2,0.1,0.99\n3,0.4,1\n",
    "law.csv": "value,weight\n0,1/2\n0.3,1/4\n1,1/4\n",
    "claimed.txt": "margin / confidence 95% 99%\n5% 398 2000\n10% 100 160\n",
    "gaps.csv": "epsilon,delta,m\n0.05,0.05,390 (391)\n0.1,0.05,100\n",
}

_CONVENTIONS = [f"--sides {sides}{inclusive}" for sides, inclusive in product((1, 2), ("", " --inclusive"))]
_PLANS = [
    "delta --m 100 --epsilon 0.1",
    "size --epsilon 0.1 --delta 0.05",
    "epsilon --m 60 --delta 0.05",
    "table --epsilon 0.2,0.15 --delta 0.1 --safe-from",
]
_VARIANTS = [
    "",
    "--models 3",
    "--error-range 0 0.1",
    "--error-range 0.3 0.8",
    "--error-range 0.85 1",
    "--method hoeffding",
    "--loss bounded",
]
_METHODS = ["convex-order", "kl", "bernstein", "paper", "hoeffding"]
_RULES = ["wald", "wilson", "agresti-coull", "clopper-pearson"]
_LAWS = ["uniform", "bernoulli:0.3", "beta:2,3", "beta:1/2,1/2", "points:0=1/2,1/2=1/4,1=1/4", "law.csv"]

COMMANDS = [
    *(f"{plan} {convention} {variant}" for plan, convention, variant in product(_PLANS, _CONVENTIONS, _VARIANTS)),
    *(f"{plan} --loss bounded --method hoeffding --models 2" for plan in _PLANS),
    *(f"{plan} --loss bounded --models 2" for plan in _PLANS),
    *(f"{plan} --error-range 0.05 0.2 --models 4" for plan in _PLANS),
    # Ties: δ is the supremum itself, or ε is a jump.
    *(
        f"{tie} {convention}"
        for tie in (
            "delta --m 1 --epsilon 1/2",
            "delta --m 2 --epsilon 1/4",
            "delta --m 4 --epsilon 1/4 --error-range 1/2 1/2",
            "delta --m 10 --epsilon 0.2 --error-range 0.2 0.3",
            "size --epsilon 1/2 --delta 1/4",
            "size --epsilon 1/2 --delta 1/2",
            "epsilon --m 2 --delta 1/4",
            "epsilon --m 2 --delta 1/2 --error-range 1/4 1/2",
        )
        for convention in _CONVENTIONS
    ),
    "delta --m 9604 --epsilon 1% --digits 30",
    "delta --m 1e6 --epsilon 0.001",
    "delta --m 1e6 --epsilon 0.001 --error-range 0.01 0.2",
    "delta --m 37 --epsilon 0.07 --error-range 0 1",
    "delta --m 20 --epsilon 0.3 --error-range 0 0.01",
    "delta --m 5 --epsilon 0.01 --models 10",
    "size --epsilon 1% --confidence 95%",
    "size --epsilon 1% --delta 1e-9 --sides 1",
    "size --epsilon 1% --delta 0.05 --error-range 0 0.1",
    "epsilon --m 10_000 --confidence 0.99 --digits 4",
    "table --epsilon 0.05:0.15:0.05 --confidence 95%,99% --jobs 1",
    *(f"epsilon --m 30 --delta 0.1 --method paper --grid 50 --sides {sides}" for sides in (1, 2)),
    "epsilon --m 10 --delta 0.1 --method paper --sides 1",
    *(f"delta --m 2 --epsilon 0.3 --loss bounded --method paper --k 4 --l 4 --sides {sides}" for sides in (1, 2)),
    "tail --k 3 --m 10 --p 1/3",
    "tail --k 3 --m 10 --p 1/3 --upper --digits 4",
    "tail --k 499000 --m 1e6 --p 0.5",
    "tail --k 0 --m 1e5 --p 0.3",
    *(
        f"bound --errors 12 --m 200 --delta 0.05 --method {method} --sides {sides}"
        for method, sides in product(["exact", *_METHODS], (1, 2))
    ),
    "bound --errors 312 --m 10000 --confidence 95% --models 50 --compare",
    "bound --errors 0 --m 59 --delta 0.05 --sides 1",
    "bound --errors 7 --m 7 --delta 0.05 --digits 5",
    "bound bare.txt --delta 0.05",
    "bound bare.txt --delta 0.05 --higher-is-better --sides 1",
    "bound errors.csv --delta 0.05 --loss-column loss --where split=test --models 4",
    "bound errors.csv --delta 0.05 --loss-column loss --id-column group",
    "bound errors.csv --delta 0.05 --truth truth --prediction first --prediction second",
    *(f"bound scores.jsonl --delta 0.05 --score-column score --loss bounded --method {method}" for method in _METHODS),
    "bound scores.jsonl --delta 0.05 --loss-column stars --range 1 5 --sides 1 --compare",
    "bound --correct 9688 --m 10000 --delta 0.05 --sides 1 --min-score 96.5%",
    "bound --accuracy 86.4% --m 14042 --delta 0.05 --plus-minus 1%",
    "bound --errors 3 --m 150 --population 200 --delta 0.05",
    "bound --errors 312 --m 10000 --looks 3 --delta 0.05",
    "bound graded.csv --score-column old --score-column new --loss bounded --method gaffke --delta 0.05",
    "compare --m 719 --only-a-wrong 5 --only-b-wrong 17 --delta 0.05",
    "compare --m 719 --only-a-wrong 5 --only-b-wrong 17 --delta 0.05 --models 5",
    "compare --m 2000 --only-a-wrong 30 --only-b-wrong 34 --margin 1.5% --sides 1 --delta 0.05",
    "compare graded.csv --score-column old --score-column new --loss bounded --delta 0.05",
    "results graded.csv --score-column old --score-column new --loss bounded --group-by part --delta 0.05",
    "results errors.csv --truth truth --prediction first --prediction second --where split=test --delta 0.05",
    "power --disagreement 10% --difference 2% --m 1319 --delta 0.05",
    "power --disagreement 10% --difference 5% --power 80% --delta 0.05",
    "demonstrate --max-error 5% --good-error 1% --power 95% --delta 0.05",
    "demonstrate --max-error 5% --m 1000 --delta 0.05",
    "demonstrate --max-error 1% --population 200 --delta 0.05",
    "demonstrate --max-error 5% --confidence 95%",
    "demonstrate --max-error 0.01 --errors 2 --delta 0.05 --models 3",
    "demonstrate --max-error 1/2 --delta 1/4",
    *(f"coverage --m 25 --rule {rule} --delta 0.05 --sides {sides}" for rule, sides in product(_RULES, (1, 2))),
    "coverage --m 40 --rule wald --confidence 90% --error-range 0.1 0.7 --digits 6",
    "coverage --m 100 --rule ratio:2 --error-range 0.05 1",
    "coverage --m 3 --rule rule.csv",
    *(f"mean-tail --law {law} --m 10 --epsilon 0.1 --tolerance 1e-4" for law in _LAWS),
    "mean-tail --law uniform --m 200 --epsilon 0.05",
    "mean-tail --law beta:2,3 --m 172 --epsilon 0.05 --below",
    "mean-tail --law bernoulli:1/2 --m 10 --epsilon 0.1 --strict --below --method exact",
    "mean-tail --law uniform --m 10 --epsilon 0.1 --method fourier --digits 6",
    "mean-tail --law uniform --m 10 --epsilon 0.1 --method hoeffding",
    "mean-tail --law uniform --m 10 --epsilon 0.1 --method paper --lambda 0.05 --terms 20 --alpha 0.06",
    "fourier --lambda 1/20 --terms 20",
    "fourier --lambda 1/10 --terms 3 --alpha 0.2 --epsilon 0.1 --digits 6",
    "fourier --lambda 1/10 --beta 0.01",
    "fourier --terms 30 --beta 0.01",
    "verify theorem-4.2 theorem-4.4 post-example",
    "verify lemma-4.1",
    *(f"audit claimed.txt {convention}" for convention in _CONVENTIONS),
    "audit claimed.txt --models 2",
    "audit gaps.csv",
    "check size.json",
    "check size.json bound.json",
    "check false.json",
    # Refusals.
    "check bare.txt",
    "audit bare.txt",
    "size --epsilon 0.1",
    "size --epsilon 0 --delta 0.05",
    "size --epsilon 0.1 --delta 0.05 --confidence 0.9",
    "delta --m 0 --epsilon 0.1",
    "delta --m 1e40 --epsilon 0.1",
    "delta --m 10 --epsilon 0.1 --error-range 0.5 0.2",
    "tail --k 1 --m 2 --p 2",
    "bound --errors 3 --m 2 --delta 0.05",
    "bound missing.csv --delta 0.05",
    "bound scores.jsonl --delta 0.05 --score-column score",
    "verify no-such-claim",
]

# Commands that write a file and have no JSON.
WRITERS = {
    "cite.bib": "cite",
    "sawtooth.svg": "plot sawtooth --epsilon 0.3 --delta 0.2",
}

CERTIFICATES = {"size.json": "size --epsilon 0.2 --delta 0.1", "bound.json": "bound --errors 1 --m 20 --delta 0.1"}

# Each is saved in every format, and audited with the options beside it.
TABLES = {
    "plain": ("--epsilon 0.1,0.05 --delta 0.05,1e-9", ""),
    "safe-from": ("--epsilon 0.1,0.05 --confidence 95%,99% --safe-from", ""),
    "convention": ("--epsilon 1/9,0.2 --delta 0.05,0.01", "--sides 1 --inclusive --models 3"),
}

# Python expressions over `rigorous.__all__`. What each returns, or raises, is pickled.
CALLS = {
    "enclosure": "binomial_tail(0, 1, '2/3', digits=4).probability",
    "tail": "binomial_tail(30, 100, 0.4, upper=True)",
    "delta": "least_delta(100, 0.1)",
    "delta-range": "least_delta(100, 0.05, sides=1, inclusive=True, models=2, error_range=(0, 0.1))",
    "delta-bounded": "least_delta(30, 0.2, loss='bounded')",
    "delta-paper": "least_delta(2, 0.3, sides=1, loss='bounded', method='paper', k=4, l=4)",
    "size": "sample_size(0.25, 0.1)",
    "size-hoeffding": "sample_size(0.1, confidence='95%', method='hoeffding')",
    "size-bounded": "sample_size(0.2, 0.1, loss='bounded')",
    "epsilon": "least_epsilon(50, 0.05)",
    "epsilon-bounded": "least_epsilon(30, 0.1, loss='bounded', digits=4)",
    "epsilon-paper": "least_epsilon(30, 0.1, sides=1, method='paper', grid=50)",
    "table": "size_table([0.4, 0.3], [0.2, 0.1], safe_from=True)",
    "table-range": "size_table([0.1], [0.1, 0.05], error_range=(0, 0.2))",
    "table-bounded": "size_table([0.3, 0.2], [0.1], loss='bounded')",
    "bound": "error_bound(3, 100, 0.05)",
    "bound-compare": "error_bound(3, 100, 0.05, sides=1, compare=True)",
    "mean": "mean_bound([0, 0.25, 1, 0.5] * 5, 0.1, loss='bounded', compare=True, digits=4)",
    "mean-columns": "mean_bound('errors.csv', 0.1, truth='truth', prediction=['first', 'second'], where='split=test')",
    "bound-gate": "error_bound(correct=95, m=100, delta=0.05, sides=1, min_score=0.9, looks=2)",
    "bound-published": "error_bound(accuracy='86.4%', m=14042, delta=0.05)",
    "bound-anytime": "error_bound(3, 100, 0.05, anytime=True)",
    "bound-population": "error_bound(3, 150, 0.05, population=200)",
    "mean-gaffke": "mean_bound([1, 2, 4, 5] * 5, 0.1, range=(1, 5), method='gaffke', higher_is_better=True)",
    "compare": "compare_models(m=719, only_a_wrong=5, only_b_wrong=17, delta=0.05, models=3)",
    "compare-gate": "compare_models(m=200, only_a_wrong=3, only_b_wrong=4, delta=0.05, sides=1, margin='5%')",
    "compare-graded": "compare_models('graded.csv', 0.05, score_column=['old', 'new'], loss='bounded')",
    "results": "results_table('graded.csv', 0.05, score_column=['old', 'new'], loss='bounded', group_by='part')",
    "results-board": "results_table('board.csv', 0.05, accuracy_column='accuracy', m_column='n')",
    "size-gaffke": "sample_size(0.2, 0.1, loss='bounded', method='gaffke')",
    "power": "comparison_power(disagreement=0.1, difference=0.05, m=200, delta=0.05)",
    "power-size": "comparison_power(disagreement=0.2, difference=0.1, power=0.8, delta=0.05)",
    "power-difference": "comparison_power(disagreement=0.2, m=200, power=0.8, delta=0.05, digits=3)",
    "demonstration-power": "demonstration_size(0.05, 0.05, good_error=0.01, power=0.95)",
    "demonstration-lot": "demonstration_size(0.01, 0.05, population=200)",
    "demonstration": "demonstration_size(0.05, 0.05, errors=1)",
    "coverage": "worst_coverage(20, 'wilson', 0.05, error_range=(0.1, 0.9))",
    "coverage-function": "worst_coverage(5, lambda k, m: (f'{max(k - 2, 0)}/{m}', f'{min(k + 2, m)}/{m}'))",
    "mean-tail": "mean_tail('uniform', 10, 0.1)",
    "mean-tail-paper": "mean_tail('uniform', 10, 0.1, method='paper', lambda_=0.05, terms=20)",
    "fourier": "fourier_constants(0.1, 3, epsilon=0.1)",
    "verify": "verify_paper(['lemma-5.2', 'post-example'])",
    "audit": "audit_table('claimed.txt')",
    "audit-fits": "audit_table(size_table([0.2, 0.1], [0.1, 0.05], sides=1).to_csv())",
    "check": "check_certificate('size.json')",
    "check-false": "check_certificate('false.json')",
    "input-error": "binomial_tail(1, 2, 2)",
    "limit-error": "least_delta(10**40, 0.1)",
    "undecided-error": "UndecidedError('no answer within the work limit')",
    "base-error": "RigorousError('an error')",
}
