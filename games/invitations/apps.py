from games.infra.discovery import FeatureConfig


class InvitationsConfig(FeatureConfig):
    default = True
    name = "games.invitations"
