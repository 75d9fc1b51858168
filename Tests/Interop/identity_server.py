"""The Django project behind identity_provider.py. It keeps its files in the working folder."""

import re
from pathlib import Path

import django
from django.conf import settings

from identity_provider import CLIENT_ID, CLIENT_SECRET, PASSWORD, PEOPLE

# The packages' own pages load their styles from other sites.
HEAD = '<!doctype html><html lang="en"><title>Example ID</title><link rel="icon" href="data:,">'
PAGES = {
    "form.html": HEAD + '<form method="post">{% csrf_token %}{{ form.as_p }}<button>Enter</button></form>',
    "plain.html": HEAD + "<p>Example ID</p>",
}
LOADERS = [("django.template.loaders.locmem.Loader", PAGES), "django.template.loaders.app_directories.Loader"]
APPS = ["auth", "contenttypes", "sessions", "messages", "staticfiles"]


class NoMigrations(dict):
    """Tables are made straight from the models, which is much quicker."""

    def __contains__(self, app):
        return True

    def __missing__(self, app):
        return None


settings.configure(
    SECRET_KEY="only for tests",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    LOGIN_URL="/password",
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in APPS), "cas_server", "oauth2_provider"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "OPTIONS": {"loaders": LOADERS}}],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "provider.sqlite"}},
    MIGRATION_MODULES=NoMigrations(),
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    LOGGING={
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"log": {"class": "logging.StreamHandler"}},
        "root": {"handlers": ["log"]},
    },
    CAS_AUTH_CLASS=f"{__name__}.Directory",
    CAS_LOGIN_TEMPLATE="form.html",
    CAS_LOGGED_TEMPLATE="plain.html",
    CAS_LOGOUT_TEMPLATE="plain.html",
    # With either on, it would ask PyPI for its newest version.
    CAS_NEW_VERSION_HTML_WARNING=False,
    CAS_NEW_VERSION_EMAIL_WARNING=False,
)
django.setup()


class Directory:
    """What django-cas-server asks of a source of people."""

    def __init__(self, username):
        self.username = username

    def test_password(self, password):
        return self.username in PEOPLE and password == PASSWORD

    def attributs(self):
        return PEOPLE[self.username]


def routes():
    from cas_server.models import ReplaceAttributName, ServicePattern
    from django.contrib.auth.views import LoginView
    from django.http import HttpResponse, JsonResponse
    from django.urls import include, path
    from django.views.decorators.csrf import csrf_exempt
    from oauth2_provider.decorators import protected_resource
    from oauth2_provider.models import Application
    from oauth2_provider.views import AuthorizationView, TokenView

    @protected_resource()
    def profile(request):
        name = request.resource_owner.username
        return JsonResponse({"id": name, "attributes": PEOPLE[name], "client_id": CLIENT_ID})

    @csrf_exempt
    def register(request):
        callback = request.POST["callback"]
        service, _ = ServicePattern.objects.get_or_create(pattern=f"^{re.escape(callback)}\\?", single_log_out=True)
        ReplaceAttributName.objects.get_or_create(service_pattern=service, name="*")
        client = Application.objects.get(client_id=CLIENT_ID)
        client.redirect_uris += f" {callback}"
        client.save()
        return HttpResponse()

    return [
        path("cas/oauth2.0/authorize", AuthorizationView.as_view()),
        path("cas/oauth2.0/accessToken", TokenView.as_view()),
        path("cas/oauth2.0/profile", profile),
        path("cas/", include("cas_server.urls")),
        path("password", LoginView.as_view(template_name="form.html")),
        path("register", register),
    ]


def serve():
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application
    from oauth2_provider.models import Application

    call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
    for name in PEOPLE:
        User.objects.create_user(name, password=PASSWORD)
    Application.objects.create(
        client_id=CLIENT_ID,
        client_secret=CLIENT_SECRET,
        client_type=Application.CLIENT_CONFIDENTIAL,
        authorization_grant_type=Application.GRANT_AUTHORIZATION_CODE,
        skip_authorization=True,
    )
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(get_wsgi_application())
    Path("address.new").write_text(f"http://127.0.0.1:{server.server_port}")
    Path("address.new").rename("address")
    server.serve_forever()


urlpatterns = routes()
serve()
