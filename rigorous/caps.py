"""The caps on input and on work; the checker has its own. docs/limits.md gives those that a user can meet.

Input is checked first, since FLINT aborts on a huge value. Work that runs out leaves the outcome undecided.
"""

# Every question
MAX_NUMBER_LENGTH = 1000  # characters
MAX_EXPONENT = 1000  # of ten, in either direction
MAX_M = 10**18  # any count, and the size from which a search for m starts
MAX_MODELS = 10**100
MAX_DIGITS = 200
MAX_TABLE_CELLS = 100_000  # of sizes, or of results
MAX_JOBS = 256


# Work in the engine
MAX_BITS = 8192  # the top of the precision ladder, at which rationals of up to 2²⁴ bits settle a tie
MAX_BLOCKS = 100_000  # tests in one search over k or m
MAX_CANDIDATES = 5000  # values of k that the block tests leave for the tail kernel
MAX_RANGE_BLOCKS = 30_000  # blocks, runs and single values of m tried in one search for a size


# A known law, and the Fourier method
MAX_POINTS = 10_000  # distinct values of a law that a user gives
MAX_LAW_ROWS = 200_000
MAX_DENOMINATOR_DIGITS = 1000  # of the common denominator of a law's values, and of its weights
MAX_SHAPE = 1000  # of a beta law
MAX_TOLERANCE_DIGITS = 100

MAX_POWER_BITS = 2**28  # of the polynomial power behind an exact tail; a law of two values needs none
MAX_SERIES_WORK = 4_000_000  # in sines, for a series that the tool plans; the bracket in hand is then returned
MAX_PAPER_WORK = 20_000_000  # likewise, for one whose parameters the user gives; more is refused

MAX_TERMS = 10**6  # the paper's N
MAX_TERM_DIGITS = 12 * 10**6  # N times the digits of β
MAX_LISTED_TERMS = 100_000  # N, where a± and b± are listed
MAX_PLOT_TERMS = 20_000
MAX_BETA_CELLS = 50_000  # in one search for the least β


# The worst case over all losses in [0, 1]
MAX_LAW_GRID = 10**5  # k and l of Theorem 5.2
MAX_LAW_BITS = 10**8  # in the m-th power of one law
MAX_ENUMERATION_BITS = 10**10  # in the powers of all the laws, with their overhead: k = l = 12 at m = 2

MAX_TWO_SIDES_LAWS = 4000  # binomial laws that the second and third tests for two sides examine, for one answer
MAX_TWO_SIDES_MARGIN = 1000  # mε, for those two tests
MAX_CLIMB_M = 2000  # for the third test
MAX_CLIMB_M_FOR_DELTA = 200  # the least δ takes several climbs, and they gain little at a larger m
MAX_CLIMB_STEPS = 100  # of the third test
MAX_CLIMB_WORK = 30_000  # m times the steps, which is what a checker pays
MAX_SIZE_BLOCKS = 100  # of sizes that are proved below the doubled bound's
MAX_TIE_BITS = 1024  # to which a near tie is followed, here and in Gaffke's limits


# Per-example results
MAX_SUM_BITS = 40_000  # of the common denominator of the values; decimals stay below it, many fractions may not
MAX_JSON_DEPTH = 100
MAX_JSON_LINE = 2**27  # characters
MAX_JSON_RECORD = 16 * 2**20  # characters in one string or number
MAX_TITLE_ROWS = 100  # rows in which the header is looked for
MAX_COLUMNS = 10_000  # models that are read at once
MAX_ABSENT = 10**7  # samples that an Inspect log planned but lacks


# Tables of models
MAX_WORST_PAIRS = 50_000  # of a leaderboard; with more, the ranks come from the intervals
MAX_RANK_PAIRS = 10**6  # paired tests behind the ranks
MAX_KEPT_DIFFERENCES = 2 * 10**6  # distinct values in all those tests, which are kept for a certificate
MAX_PLOT_CELLS = 2000
MAX_PLOT_INCHES = 50  # each way, for a size that the user gives


# Plans
MAX_POPULATION = 10**9
MAX_TRIES = 10_000  # the k of pass@k
MAX_LOOKS = 10**6
MAX_PLAN_ERRORS = 10**6  # that a plan with two risks allows, by the normal approximation
MAX_POWER_M = 10**7
MAX_PLAN_STEPS = 100_000  # in the search for a least plan, or for the least size with a power


# Gaffke's limits
MAX_DISTINCT = 5 * 10**6  # values of one column; more are rounded to the safe side
ROUNDED_STEPS = 10**6  # into which the range is then cut
MAX_DISTINCT_BITS = 2**32  # of one column's distinct values, over their common denominator
MAX_DISTINCT_IN_BETS = 250  # for the best bet and the mixture; more are spread over a grid, to the safe side
MAX_NODES = 2**16  # that one Poisson sum is planned for
MAX_POLES = 2048  # entries whose residues are taken
MAX_RACE_STEPS = 10_000  # of the recursion that settles an exact tie


# Coverage
MAX_COVERAGE_M = 100_000  # the time grows with m, since every count has its own limits
MAX_COVERAGE_ROUNDS = 4  # precisions tried, each twice the last
MAX_INNER_TERMS = 200_000  # tails spent inside pieces whose covering counts have gaps
MAX_ROOTS_M = 200  # up to which a coverage too flat for that is settled by the roots of its derivative


# The paper's own method, whose work grows with its grid
MAX_P_GRID = 100_000
MAX_TWO_SIDED_M = 100_000  # Theorems 4.3 and 4.4 need a grid that holds every multiple of 1/(2m)


# Proofs in Coq
MAX_COQ_M = 10**7  # for a claim about every p
MAX_COQ_TABLE_M = 10**8  # the sizes of a table, added up
MAX_COQ_ERRORS = 10**8  # or correct answers, if they are fewer
MAX_COQ_PLAN_ERRORS = 10_000  # that a plan with two risks allows
MAX_COQ_TERMS = 10_000  # N in fourier
MAX_COQ_STEEP_TERMS = 500  # the same, where λ is tiny and the work grows as N²
MAX_COQ_WAVE_DIGITS = 50  # of the denominators of λ, α and β
MAX_COQ_SAMPLE_DIGITS = 280  # behind Gaffke's limits, so that the race between integers fits machine floats
MAX_COQ_SECONDS = 3600  # for one file


# Files
MAX_FILE_BYTES = 2**34
MAX_LINE_LENGTH = 2**24  # characters
MAX_XLSX_BYTES = 2**29  # unpacked
MAX_XLSX_ROWS = 2**20  # what a sheet can hold

MAX_TABLE_LENGTH = 2**24  # characters in a printed table, which is read whole
MAX_MACRO_LENGTH = 2**19  # characters that a LaTeX file's own macros stand for, in its tables
MAX_TABLE_LINES = 200_000
MAX_TABLE_LINE_LENGTH = 100_000  # characters
