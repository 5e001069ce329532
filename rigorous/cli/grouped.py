"""The help of a command with many options, grouped by purpose."""

import click

_PURPOSES = {
    "Counts": "errors correct accuracy only_a_wrong only_b_wrong m",
    "Columns and files": "loss_column score_column truth prediction sheet table rows encoding",
    "Models": "model_column model_per_file pair",
    "A leaderboard": "accuracy_column errors_column m_column",
    "What is measured": "metric higher_is_better lower_is_better loss range values positive threshold",
    "What one example is": "id_column cluster_column count_column independent where missing",
    "Groups": "group_by group_per_file average",
    "The guarantee": "confidence delta sides models method compare looks anytime population",
    "Gates": "max_error min_score plus_minus margin",
}


class Grouped(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Whatever has no purpose above is about the output."""
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        left = {str(option.name): record for option in options if (record := option.get_help_record(ctx))}
        sections = {
            title: [left.pop(name) for name in names.split() if name in left] for title, names in _PURPOSES.items()
        }
        for title, records in {**sections, "Output": list(left.values())}.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)
