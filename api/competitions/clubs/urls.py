from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "clubs",
    {
        "clubs": views.Clubs,
        "clubs/<str:club_id>": views.ClubDetail,
        "clubs/<str:club_id>/join": views.JoinClub,
        "clubs/<str:club_id>/leave": views.LeaveClub,
        "clubs/<str:club_id>/invite": views.RenewInvite,
        "clubs/<str:club_id>/owner": views.HandOver,
        "clubs/<str:club_id>/members": views.Members,
        "clubs/<str:club_id>/members/<str:user_id>": views.MemberRole,
        "clubs/<str:club_id>/members/<str:user_id>/code": views.RenewCode,
        "code": views.SignInWithCode,
    },
)
